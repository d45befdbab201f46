// Prints each leaf of an export, in the form that test_records.py describes.
using System;
using System.Collections;
using System.Reflection;
using System.Text;
using OpenGdd;

static class Reader
{
    static string Hex(string text) => BitConverter.ToString(Encoding.UTF8.GetBytes(text)).Replace("-", "");

    static object Plain(object value) =>
        value is Enum ? typeof(DesignIds).GetMethod("ToId", new[] { value.GetType() }).Invoke(null, new[] { value }) : value;

    static void ShowFields(string path, Type type, object owner)
    {
        foreach (var field in type.GetFields()) Show(path + "/" + Hex(field.Name), Plain(field.GetValue(owner)));
    }

    static void Show(string path, object value)
    {
        if (value == null) return;
        if (value is string || value is bool)
        {
            var kind = value is bool ? " boolean " : " string ";
            Console.WriteLine("leaf " + path + kind + Hex(value as string ?? value.ToString().ToLower()));
        }
        else if (value.GetType().IsPrimitive)
        {
            Console.WriteLine("leaf " + path + " number " + BitConverter.DoubleToInt64Bits(Convert.ToDouble(value)));
        }
        else if (value is IDictionary)
        {
            foreach (DictionaryEntry entry in (IDictionary)value) Show(path + "/" + Hex((string)Plain(entry.Key)), entry.Value);
        }
        else if (value is IList)
        {
            var index = 0;
            foreach (var item in (IList)value) Show(path + "/" + Hex((index++).ToString()), Plain(item));
        }
        else
        {
            ShowFields(path, value.GetType(), value);
        }
    }

    static void Main()
    {
        ShowFields("/" + Hex("values"), typeof(Tuning), null);
        ShowFields("/" + Hex("collections"), typeof(Collections), null);
        foreach (var field in typeof(Palettes).GetFields())
        {
            var path = "/" + Hex("palettes") + "/" + Hex(field.Name) + "/";
            var palette = field.GetValue(null);
            Show(path + Hex("colors"), palette);
            foreach (var color in field.FieldType.GetProperties(BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.Instance))
                Show(path + Hex("named") + "/" + Hex(color.Name), color.GetValue(palette));
        }
    }
}
